/** A `trace` statement whose one pin starts with this says that its node took the exec output of that name. */
export const BRANCH_MARK = '->';
