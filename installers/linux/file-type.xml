<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="@MEDIA_TYPE@">
    <comment>@FILE_TYPE@</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="@SLUG@"/>
    <glob pattern="*@SUFFIX@"/>
  </mime-type>
</mime-info>
