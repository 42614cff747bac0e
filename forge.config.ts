// Read by `npm run package` and `npm run dist`, which build dist/ first.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { MakerDeb } from '@electron-forge/maker-deb';
import { FusesPlugin } from '@electron-forge/plugin-fuses';
import type { ForgeConfig } from '@electron-forge/shared-types';
import { FuseV1Options, FuseVersion } from '@electron/fuses';

const { appId, maintainer, recording } = JSON.parse(readFileSync('packaging/identity.json', 'utf8'));

/** Every library is bundled into dist/. A folder must be listed for its files to be looked at. */
const SHIPPED = [
  /^(\/package\.json)?$/,
  /^\/dist(\/[^.].*)?$/,
  /^\/resources(\/[^/]+\.json|\/README\.md|\/icons|\/icons\/icon\.png)?$/,
];

/**
 * Apple silicon starts no code whose signature is broken, as flipping a fuse leaves it. The fuses' plugin signs
 * again, but before the app is renamed and its Info.plist rewritten, which breaks the signature once more.
 */
function signAdHoc(app: string): void {
  execFileSync('codesign', ['--sign', '-', '--force', '--deep', app]);
  execFileSync('codesign', ['--verify', '--deep', app]);
}

const config: ForgeConfig = {
  packagerConfig: {
    asar: true,
    prune: false,
    ignore: (path) => !SHIPPED.some((pattern) => pattern.test(path)),
    executableName: process.platform === 'darwin' ? 'Weighbridge' : 'weighbridge',
    icon: process.platform === 'linux' ? undefined : 'resources/icons/icon',
    extraResource: [
      'LICENSE',
      'packaging/bin',
      ...(process.platform === 'linux' ? ['packaging/linux/recording-type.xml'] : []),
    ],
    electronZipDir: process.env.WEIGHBRIDGE_ELECTRON_ZIP_DIR,
    appBundleId: appId,
    appCategoryType: 'public.app-category.developer-tools',
    win32metadata: { CompanyName: maintainer },
    // electron-builder leaves a packaged app's Info.plist as it is.
    extendInfo: {
      CFBundleDocumentTypes: [
        {
          CFBundleTypeName: recording.description,
          CFBundleTypeExtensions: [recording.ext],
          CFBundleTypeRole: 'Viewer',
          LSHandlerRank: 'Owner',
        },
      ],
    },
  },
  hooks: {
    async postPackage(_config, { platform, outputPaths }) {
      for (const folder of outputPaths) {
        // The folder starts as a temporary one, which only its owner may enter, and installers would keep that.
        await chmod(folder, 0o755);
        if (platform === 'darwin') signAdHoc(join(folder, 'Weighbridge.app'));
      }
    },
  },
  plugins: [
    new FusesPlugin({
      version: FuseVersion.V1,
      // The command line and the demo server run this way.
      [FuseV1Options.RunAsNode]: true,
      // Off, it would take NODE_OPTIONS and NODE_EXTRA_CA_CERTS away from every wrapped server.
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: true,
      [FuseV1Options.EnableNodeCliInspectArguments]: false,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: true,
      [FuseV1Options.OnlyLoadAppFromAsar]: true,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
    }),
  ],
  // For when electron-builder cannot make its deb: this one needs only dpkg.
  makers: [
    new MakerDeb({
      options: {
        bin: 'resources/bin/weighbridge',
        maintainer,
        section: 'devel',
        genericName: 'MCP inspector',
        categories: ['Development'],
        icon: 'resources/icons/icon.png',
        mimeType: [recording.mimeType],
        // The maker only recommends it, but Electron does not start without it.
        depends: ['libasound2t64 | libasound2'],
        compression: 'gzip',
        scripts: { postinst: 'packaging/linux/forge-postinst', postrm: 'packaging/linux/forge-postrm' },
      },
    }),
  ],
};

export default config;
