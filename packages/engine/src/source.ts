import type { Citation } from '@millrace/protocol'

/** Something to cite. The answer numbers it: sources with the same `url`, or else `path`, share one number. */
export type Source = Omit<Citation, 'index'>
