<?xml version="1.0" encoding="utf-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-weighbridge-recording">
    <comment>Weighbridge recording</comment>
    <glob pattern="*.wbrec"/>
    <icon name="weighbridge"/>
  </mime-type>
</mime-info>
