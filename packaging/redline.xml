<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-redline-level+json">
    <comment>Redline level</comment>
    <sub-class-of type="application/json"/>
    <icon name="redline"/>
    <glob pattern="*.level.json"/>
  </mime-type>
  <mime-type type="application/x-redline-replay">
    <comment>Redline recording</comment>
    <sub-class-of type="text/plain"/>
    <icon name="redline"/>
    <glob pattern="*.replay.jsonl"/>
  </mime-type>
</mime-info>
