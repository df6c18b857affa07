/** Where the sample data folders are recorded: a fixed place, since logs name their folders. */
export const SAMPLE_HOME = "/tmp/timeloom-sample";
export const SAMPLE_FOLDER = `${SAMPLE_HOME}/shop`;
