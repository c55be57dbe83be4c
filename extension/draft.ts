import type { ProjectLocation, PromptRequest, RenderedPrompt } from '../core';
import type { Attached } from './attachments';

/** The user's answers, from which a prompt can be rendered again. */
export interface Draft extends Pick<PromptRequest, 'kind' | 'id' | 'role' | 'confirmed' | 'alsoEdits'> {
  /** Absent in a window with no folder. */
  location?: ProjectLocation;
  inputs: Record<string, string>;
  attached: Attached[];
}

export interface Rendering {
  draft: Draft;
  request: PromptRequest;
  prompt: RenderedPrompt;
}
