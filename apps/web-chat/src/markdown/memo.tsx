import { Component, type ComponentChildren } from 'preact'

interface Props {
  source: unknown
  children: () => ComponentChildren
}

/** Renders again only when its source has changed, so a long answer costs no more than its growing end. */
export class Memo extends Component<Props> {
  override shouldComponentUpdate({ source }: Props): boolean {
    return source !== this.props.source
  }

  override render(): ComponentChildren {
    return this.props.children()
  }
}
