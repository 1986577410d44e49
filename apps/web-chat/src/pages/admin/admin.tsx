import type { VNode } from 'preact'
import { decodePart, Tabs } from '../parts.tsx'
import { Audit } from './audit.tsx'
import { Feedback } from './feedback.tsx'
import { Status } from './status.tsx'
import { Usage } from './usage.tsx'
import { Users } from './users.tsx'
import './admin.css'

const SECTIONS = [
  { name: 'usage', title: 'Usage', View: Usage },
  { name: 'feedback', title: 'Feedback', View: Feedback },
  { name: 'audit', title: 'Audit', View: Audit },
  { name: 'users', title: 'Users', View: Users },
  { name: 'status', title: 'Status', View: Status },
] as const

/** Each read adds a row to the audit, so nothing here is polled, and nothing is read as the user types. */
export function AdminPage({ path }: { path: string }): VNode {
  const [name, ...rest] = path.split('/')
  const open = SECTIONS.find((section) => section.name === name) ?? SECTIONS[0]
  const tabs = SECTIONS.map(({ name, title }) => ({ title, href: `#admin/${name}`, isOpen: name === open.name }))
  return (
    <>
      <Tabs label="Administration" tabs={tabs} />
      <open.View key={path} user={decodePart(rest.join('/'))} />
    </>
  )
}
