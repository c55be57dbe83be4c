// What a preset found before a run began. Each run keeps its own, and results are kept by the tree's content, so that
// the verification that ends one run is the baseline of the next.
import type { Checkpoint } from '../checkpoints/checkpoints';
import { VERIFICATION_FOLDER } from '../project/studio-files';
import { baseline as isBaseline } from '../schema/compiled/runs';
import type { Baseline } from '../schema/runs';
import { inside } from '../system/files';
import { sha256 } from '../system/hash';
import { modifiedAt, namesIn, putTransient, readJson, remove } from '../system/own-files';
import { argvOf } from '../verification/consent';
import type { Verifier } from '../verification/verifier';
import { isRuns } from './changes';
import { claimsOn } from './claims';
import { unsettled } from './history';
import { RunFolder } from './run-folder';

const MAX_REMEMBERED = 20;

export class Baselines {
  /** Results can be compared only if the same commands made them, on the same side of the sandbox. */
  private readonly key: string;

  constructor(
    private readonly run: RunFolder,
    { commands }: Verifier,
    consent: string | undefined,
  ) {
    this.key = sha256(JSON.stringify([commands.map(argvOf), consent]));
  }

  private read(file: string): Baseline | undefined {
    const stored = readJson(file);
    return isBaseline(stored) && stored.key === this.key ? stored : undefined;
  }

  private write(file: string, baseline: Baseline): Promise<void> {
    return putTransient(file, JSON.stringify({ ...baseline, key: this.key }));
  }

  own(): Baseline | undefined {
    return this.read(this.run.file('baseline'));
  }

  adopt(baseline: Baseline): Promise<void> {
    return this.write(this.run.file('baseline'), baseline);
  }

  /** The first attempt whose changes still stand unaccepted. What it broke is not from before, however often it is retried. */
  async ofEarlierAttempt(): Promise<{ baseline?: Baseline } | undefined> {
    const earlier = (await unsettled(this.run)).slice(0, -1);
    const first = earlier.find(({ record }) => record.changes.some((change) => isRuns(change) && !change.undone));
    return first && { baseline: this.read(first.file('baseline')) };
  }

  /** While another run is writing, the tree is in no state to be verified, and waiting would put the two in a row. */
  async ofNeighbour(): Promise<Baseline | undefined> {
    const { board, record } = this.run;
    for (const { id } of await claimsOn(board)) {
      const other = id !== record.id && (await RunFolder.find(board, id));
      const baseline = other && this.read(other.file('baseline'));
      if (baseline) return baseline;
    }
    return undefined;
  }

  private async fileFor({ pinned }: Checkpoint): Promise<string> {
    const { board } = this.run;
    const rows = (pinned?.rows ?? [])
      .filter(([path]) => !/\.md$/i.test(path))
      .map(({ 0: path, 1: size, 2: modified, 5: hash }) => `${path}\0${hash || `${size}-${modified}`}`);
    const name = sha256([this.key, ...rows.sort()].join('\n'));
    return inside(board.files, await board.makeOwnFolder(VERIFICATION_FOLDER), `${name}.json`);
  }

  async ofTree(checkpoint: Checkpoint): Promise<Baseline | undefined> {
    return this.read(await this.fileFor(checkpoint));
  }

  async remember(checkpoint: Checkpoint, baseline: Baseline): Promise<void> {
    const { files } = this.run.board;
    const file = await this.fileFor(checkpoint);
    await this.write(file, baseline);
    const folder = files.path.dirname(file);
    const all = namesIn(folder).flatMap((name) => (name.endsWith('.json') ? inside(files, folder, name) : []));
    for (const old of all.sort((a, b) => modifiedAt(b) - modifiedAt(a)).slice(MAX_REMEMBERED)) await remove(old);
  }
}
