#!/usr/bin/env node
import { requireRecentNode } from '@millrace/service/node-version'

requireRecentNode()
void import('./program.ts').then(({ runCommand }) => runCommand())
