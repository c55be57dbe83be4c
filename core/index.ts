// All that the front ends may use.
export { standingOf } from './approvals/approval-store';
export { matchIn, workOfTask } from './approvals/authorise';
export { grantApproval, revokeApproval } from './approvals/grant';
export { approveTasks, type Workplace } from './approvals/grant-tasks';
export { suggestedScopes } from './approvals/suggest';
export { explainRefusal, MODE_MEANINGS } from './approvals/write-policy';
export { Board } from './board/board';
export { resolveConflict } from './board/conflict';
export { findGit } from './board/find-git';
export type { Ledger } from './board/ledger';
export { Catalog, type Grouped } from './catalog/catalog';
export {
  ENTRY_KINDS,
  kindOf,
  type Entry,
  type EntryKind,
  type Role,
  type Template,
  type Workflow,
} from './catalog/entries';
export { RESERVED_NAMES } from './catalog/reserved-names';
export { roleFacts, rolePage } from './catalog/role-page';
export { applyPlan } from './changes/apply';
export { changeRows, outcomeOf } from './changes/describe';
export { editsByFile, filesBehind, verbOf, type Change, type Plan } from './changes/plan';
export { withBatchesFolded } from './checks/batches';
export { hasStudioFiles, type Subject } from './checks/check';
export { asInEditor } from './checks/in-editor';
export { validateStudio, type CheckResult, type Validation } from './checks/validate';
export { connectionFor, tokenIn } from './cloud/connection';
export { cloudRows, isDelegated, standingInCloud, stillInCloud } from './cloud/delegated';
export { checkDestination, type Destination } from './cloud/destination';
export { GitHub } from './cloud/github';
export { delegationRows, planDelegation, type DelegationPlan, type DelegationRequest } from './cloud/plan';
export { delegate } from './cloud/post';
export { syncDelegation } from './cloud/sync';
export { findCodex, INSTALL_COMMAND } from './codex/find-codex';
export { interactiveLaunch, type Launch } from './codex/interactive';
export { explainStartFailure } from './codex/start-failure';
export { inSlices, present } from './collections';
export { catalogOf } from './custom/custom-entries';
export { planImport } from './custom/import/plan-import';
export { freeId, idFrom, isTaken, newIdProblem } from './custom/names';
export type { NewEntry } from './custom/new-entry';
export { planNewEntry } from './custom/plan-entry';
export { PREFIX } from './custom/prefix';
export {
  countOf,
  formatDiagnostic,
  isError,
  type Diagnostic,
  type Edit,
  type Fix,
  type Repair,
  type Source,
  type Span,
} from './diagnostics/diagnostic';
export { isRecord } from './diagnostics/json';
export { examine } from './doctor/doctor';
export { completionsAt, MAX_COMPLETIONS } from './editing/completion';
export { jsonFileAt, type Location } from './editing/documents';
export { hoverAt } from './editing/hover';
export { definitionsAt, linksIn, referencesAt, renameAt } from './editing/navigation';
export { formatting, outlineOfFile, renderablesIn } from './editing/outline';
export { GAME_SOURCE, SERVER_COMMANDS, type CheckSummary, type ServerArguments } from './editing/server-commands';
export { withoutStops } from './editing/snippets';
export { engines } from './engines/engines';
export { validateCatalog } from './evaluation/validate-catalog';
export { exportsIn, type Export, type ExportKind } from './generated/exports/places';
export { EXPORT_WARNING, listExports, planExport } from './generated/exports/plan-export';
export { compareGenerated, planGenerate, planRefreshContext } from './generated/generate';
export { planKeep } from './generated/keep';
export type { Availability } from './launch/availability';
export { preflightSections, preflightText, type PreflightSection } from './launch/describe-preflight';
export {
  assertAvailable,
  launchTasks,
  prepareLaunch,
  type LaunchRequest,
  type PreparedLaunch,
  type TaskLaunch,
} from './launch/launch';
export { preflightOfRun, preflightOfTasks, type Preflight, type PreflightOptions } from './launch/preflight';
export { describeStep, explainOrchestration, MISSING, missingIn } from './orchestration/explain';
export { orchestrate, type Conductor, type Orchestrated } from './orchestration/orchestrate';
export { MAX_CONCURRENCY, planOrchestration, type OrchestrationPlan } from './orchestration/plan';
export type { TaskSelection } from './orchestration/selection';
export { describeOutcome, summaryOf } from './orchestration/summary';
export { applyProposal, proposeTasks } from './plans/apply-plan';
export { describePlan } from './plans/describe-plan';
export { assertDroppable, openPlan, problemsOfItem, type OpenPlan } from './plans/open-plan';
export { planFileOf } from './plans/plan-file';
export { tasksOfPlan } from './plans/plan-tasks';
export { isPlanning } from './plans/planning-request';
export { Folder } from './project/folder';
export { folderOf, locateProject, locateProjects, studioRoot, type ProjectLocation } from './project/locate';
export { worktreeAround } from './project/main-checkout';
export { newRoot, openRoot } from './project/open-root';
export { glanceAt, openProject, type Project } from './project/project';
export { relativeTo } from './project/safe-path';
export { holdsSecret, isSecretPath } from './project/secrets';
export {
  APPROVALS_FILE,
  BOARD_FILES,
  CONFIG_FILE,
  LOCKS_FOLDER,
  RUNS_FOLDER,
  SPRINTS_FILE,
  STUDIO_FILE,
  TASKS_FILE,
} from './project/studio-files';
export { isBusyPath, rootNamedBy, rootOfFile, studioRootsIn } from './project/studio-roots';
export { readStudioState } from './project/studio-state';
export { gameAbove, nearestWith } from './project/upward';
export { inputProblem, namedInputs, standIns } from './prompt/inputs';
export { assign, inputsOf, sameTerms } from './prompt/job';
export { remarksOn, renderPrompt, type RenderedPrompt } from './prompt/render';
export type { Attachment, PromptRequest } from './prompt/request';
export { describeItem, describeScope } from './prompt/sections/contract';
export { languageOf, languageProblem } from './prompt/sections/language';
export { describeSize, MIN_BUDGET } from './prompt/size';
export { acceptRun, cancelRun, openRun } from './runs/actions';
export { doubtful, isRuns, isUsers } from './runs/changes';
export { followUpRequest, requestBehind, reviewAgain } from './runs/go-on';
export { acceptTask, cancelTask, retryTask } from './runs/task-actions';
export type { Failure, Verified } from './schema/runs';
export type { ProjectVerification } from './schema/studio-state';
export { PRESET_IDS } from './schema/vocabulary';
export { nameOf, parentOf } from './text/paths';
export { allowCommand, commandText, consentTo, forgetCommands } from './verification/consent';
export { describeFailure, titleOf } from './verification/describe';
export { describeSetting, planVerification } from './verification/setting';
export { verifierOf, type Verifier } from './verification/verifier';
export { mayBeTheSandbox, VERIFY_LOG, verifyNow } from './verification/verify-now';
export { planSaveAnswer, taskFromFinding } from './runs/deliverable';
export {
  describeErrors,
  awaitsUser,
  describeProblem,
  hasPlan,
  isStray,
  isUndone,
  outcomeOfRun,
  remarksOnChange,
  runRows,
  straysFirst,
  verbFor,
} from './runs/describe';
export { patchesOf } from './runs/diff';
export { explainPlan, planRows } from './runs/explain-plan';
export { planRun, type Obstacle, type RunPlan } from './runs/gate';
export { isNow } from './runs/history';
export { runInteractive, runTracked } from './runs/lifecycle';
export { currentRuns, currentTasks } from './runs/recover';
export { DEFAULT_FIX_PASSES, MAX_FIX_PASSES, promptForTask, type RunOptions, type RunRequest } from './runs/request';
export { listRuns, RunFolder } from './runs/run-folder';
export type { Host } from './runs/session';
export { spendingByRole, tokensOf } from './runs/spending';
export { noteUserEdits } from './runs/touches';
export { formatLine, type Line } from './runs/transcript';
export { revertRun, selectChanges, type Reverted, type Selection } from './runs/undo';
export type { Approval } from './schema/approvals';
export type { WorkflowInput } from './schema/catalog-entries';
export type { ReviewFinding } from './schema/review';
export type { FileChange, RunProblem, RunRecord } from './schema/runs';
export type { Sprint } from './schema/sprints';
export type { StoredTask, Verification } from './schema/tasks';
export { ENGINE_IDS, LANGUAGES, PHASES, STAGES, STUDIO_MODES, TASK_STATUSES } from './schema/vocabulary';
export { beyondAreas } from './scope/beyond-areas';
export { projectFiles, safeGlobs } from './scope/breadth';
export { ignoresCase, matcherOf } from './scope/matcher';
export { areaScope, asGlobs } from './scope/scope';
export { progressOf, sprintRows } from './sprints/describe-sprint';
export {
  closeSprint,
  createSprint,
  editSprint,
  sprintLabel,
  sprintNamed,
  sprintNameProblem,
  startSprint,
} from './sprints/edit-sprint';
export { sprintFromPlan } from './sprints/from-plan';
export { prepareSprintRun } from './sprints/run-sprint';
export { activeSprint, isUnfinished, SPRINTS, tasksOfSprint } from './sprints/sprint-store';
export { StudioError, type ErrorCode, type Lacking } from './studio-error';
export { explained } from './system-failure';
export type { SetUpAnswers } from './studio/answers';
export { openSetUpStudio, openStudio, type OpenStudio } from './studio/open-studio';
export { planRepair } from './studio/repair';
export { planSetUp, type SetUpPlan } from './studio/set-up';
export { planSettings, type Settings } from './studio/settings';
export { slugFor } from './studio/slug';
export { statusOf, statusRows, type NextStep, type Status } from './studio/status';
export { cachedFiles, type CachedFiles } from './system/cached-files';
export { stopTree } from './system/child';
export { loadBundle } from './system/code-cache';
export { blockingDisk, disk } from './system/disk';
export { isFile, type Files } from './system/files';
export { FolderWatch } from './system/folder-watch';
export { thisMachine } from './system/machine';
export { print } from './system/output';
export { eventualRealPath, overlay } from './system/overlay';
export { writeTempFiles } from './system/temp-files';
export { ask, canAsk, isTerminal } from './system/terminal';
export { blockingWriter, writer } from './system/writer';
export { approvalNeeds, type ApprovalNeed } from './tasks/attention';
export { standingOfTask, taskRows } from './tasks/describe-task';
export { createTask, editTask, usualRole, type Staff, type TaskFields } from './tasks/edit-task';
export { createTaskGraph, previewTaskGraph, type GraphTask } from './tasks/graph';
export { layOutGraph } from './tasks/layout';
export { builtOnUndone, looseEnds } from './tasks/loose-ends';
export { awaitsMerge, byPriority, waitingFor } from './tasks/readiness';
export { linksOf, taskAt } from './tasks/task-store';
export { joinCommand, splitCommand } from './text/command-line';
export { capitalize, formatCount, inert, listNames, listSome, oneLine, plural, withUnixLineEnds } from './text/format';
export { fenced, paragraphs } from './text/markdown';
export { didYouMean } from './text/nearest';
export { patchBetween } from './text/patch';
export { contentInGit, mergePatch, mergeRows } from './worktrees/describe';
export { cleanWorktrees, commitLeftovers, findWorktree, listWorktrees } from './worktrees/list';
export { assertApproved, mergeTask, obstaclesTo, type MergeApproval } from './worktrees/merge';
export { planMerge, type MergePlan } from './worktrees/merge-plan';
export { rootOf as worktreeRoot } from './worktrees/places';
export { removeWorktree } from './worktrees/remove';
export { amendTask, commentOnTask, proposeTask } from './mcp/agent-edits';
export { fitted, pageOf, partOf, type Paging } from './mcp/answers';
export { findApprovals } from './mcp/approval-answers';
export { installedServer, LAUNCHER_FILE, mendRegistration, placeLauncher, scriptCommand, stemOf } from './mcp/launcher';
export { agentsBoard, projectToRender, servedRoot } from './mcp/place';
export { CodexRegistration, MCP_NAME } from './mcp/registration';
export { findRuns, runDetails } from './mcp/run-answers';
export { findTasks, taskDetails } from './mcp/task-answers';
export type { GameCheck } from './game-checks/game-check';
export { repeats } from './game-checks/repeats';
export type { GameDiagnostic } from './game-checks/rule';
