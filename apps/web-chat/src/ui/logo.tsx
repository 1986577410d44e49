import type { VNode } from 'preact'
import { brand } from '../brand.ts'

export function Logo({ height }: { height: number }): VNode {
  return <img class="logo" src={brand.value.logo} alt="" height={height} />
}
