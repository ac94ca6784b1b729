<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wordscope-model">
    <comment>Wordscope model</comment>
    <icon name="wordscope"/>
    <glob pattern="*.wordscope"/>
  </mime-type>
  <mime-type type="application/x-wordscope-project">
    <comment>Wordscope project</comment>
    <icon name="wordscope"/>
    <glob pattern="*.wordscope-project"/>
  </mime-type>
  <mime-type type="application/x-wordscope-lesson">
    <comment>Wordscope lesson</comment>
    <icon name="wordscope"/>
    <glob pattern="*.wordscope-lesson"/>
  </mime-type>
</mime-info>
