function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export const WRITE_WORDS = words(`
  abort accept ack acknowledge activate add adjust alter amend annotate append apply approve archive assign
  attach auth authenticate authorize backup ban bind block book boot broadcast build bump buy call cancel
  change charge checkin checkout cherry chmod chown claim clean cleanup clear click clone close command commit
  compact compile compress configure confirm connect consume convert copy cordon crawl create deactivate decline
  decrement del delete demote deploy deposit dequeue deregister destroy detach disable discard disconnect dismiss
  dispatch download drag drain drop duplicate edit emit empty enable enqueue enroll erase eval evaluate evict
  exec execute expire export expunge fill finalize fix flush follow force forget fork forward generate grant
  halt hide hover import increment ingest init initialize initiate inject insert install invalidate invite invoke
  kick kill launch leave lock login logout make manage mark merge migrate mint mkdir modify mount move mutate mute
  mv navigate new notify nuke open overwrite patch pause pay persist pin pop populate post press promote provision
  prune publish purchase purge push put rebase reboot rebuild recreate redeem redeploy redo refresh refund
  regenerate register reindex reject reload remember remove rename renew reopen reorder repair replace replay reply
  rerun resend reserve reset resize restart restore resume retry revert revoke rewrite rm rmdir rollback rollout
  rotate run save scale scrape scroll seed sell send set setup share shell shutdown sign signin signup sort spawn
  squash start stash stop store submit subscribe suspend swap switch sync teardown terminate toggle touch trade
  train transfer trash trigger trim truncate type unarchive unassign unblock undeploy undo unfollow uninstall unlink
  unlock unmount unpin unpublish unregister unset unsubscribe update upgrade upload upsert vacuum void vote wipe
  withdraw write
`);

export const SENSITIVE_WORDS = words(`
  env envs environment environments secret secrets token tokens key keys credential credentials password
  passwords cookie cookies apikey apikeys creds dotenv environ envvar envvars passphrase passphrases passwd
`);

export const READ_VERBS = words(`
  browse calculate check compare count describe diff echo estimate explain fetch find get grep inspect list
  lookup ls peek ping preview query read resolve retrieve search show summarize view whoami
`);

/** These say "read" only when no word of the name could be an unknown verb: see `SUBJECTS`. */
export const READ_NOUNS = words(`
  blame console current details doc docs documentation errors health help history info logs metadata metrics
  overview screenshot snapshot stat statistics stats status summary tabs tree usage version
`);

/** What a read noun may be about. None of them is commonly a verb. */
export const SUBJECTS = words(`
  account api app application aws browser cluster container cpu database date db directory disk docker file
  folder git github gitlab helm host job k8s kubectl library memory messages network node npm package page pod
  project repo repository schema server service site system table time user weather workspace
`);

/** Read words that write beside certain others: `git_fetch`, `resolve_thread`, `check_out`. */
export const WRITES_BESIDE: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ['fetch', words('git hg svn origin remote upstream')],
  ['check', words('in out off box')],
  [
    'resolve',
    words(`alert alerts comment comments conflict conflicts conversation discussion dispute error finding
      incident incidents issue issues task thread threads ticket tickets`),
  ],
  ['snapshot', words('aws cluster container database db disk docker table workspace')],
]);
