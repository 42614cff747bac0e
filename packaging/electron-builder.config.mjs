// Wraps the app that Forge has packaged, so nothing here changes what is inside it.
import { readFileSync } from 'node:fs';

const { appId, maintainer, recording } = JSON.parse(readFileSync('packaging/identity.json', 'utf8'));

export default {
  appId,
  directories: { output: 'out/builder' },
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  publish: null,
  fileAssociations: [{ ...recording, name: 'Weighbridge.Recording', role: 'Viewer' }],
  linux: {
    target: ['AppImage', 'deb', 'tar.gz'],
    executableName: 'weighbridge',
    icon: 'resources/icons/icon.png',
    category: 'Development',
    synopsis: 'MCP inspector',
    maintainer,
  },
  // By default its menu entry turns Chromium's sandbox off, even where the sandbox works.
  appImage: { executableArgs: [] },
  deb: {
    compression: 'gz',
    afterInstall: 'packaging/linux/builder-postinst',
    afterRemove: 'packaging/linux/builder-postrm',
  },
  mac: { target: ['dmg'], icon: 'resources/icons/icon.icns', identity: null },
  win: { target: ['nsis'], executableName: 'weighbridge', icon: 'resources/icons/icon.ico' },
  // electron-builder supports file associations only in an install for all users.
  nsis: { perMachine: true },
};
