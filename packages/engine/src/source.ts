import type { Citation } from '@millrace/protocol'

/** Something to cite. The answer numbers it: each passage of a document, and each other `url`, or else `path`. */
export interface Source extends Omit<Citation, 'index'> {
  /** The provider's own marks in the text count its sources from 1, so they cannot take the session's numbers. */
  isNumberedByProvider?: true
}
