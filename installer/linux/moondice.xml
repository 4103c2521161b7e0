<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-moondice">
    <comment>Moondice campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="moondice"/>
    <glob pattern="*.moondice"/>
  </mime-type>
</mime-info>
