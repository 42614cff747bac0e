import { version } from '../package.json';

export const VERSION: string = version;
export const GENERATED_BY = `weighbridge ${VERSION}`;
