<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/editor">
    <file>editor.ui</file>
    <file>find-bar.ui</file>
    <file>line-guard.ui</file>
    <file>source-page.ui</file>
    <file>style.css</file>
    <file>marks/error.svg</file>
    <file>marks/fails.svg</file>
    <file>marks/holds.svg</file>
    <file>marks/warning.svg</file>
    <file>templates/impact.hyarc</file>
    <file>templates/lesson.hyarc</file>
    <file>templates/modes.hyarc</file>
    <file>templates/sampled.hyarc</file>
    <file>templates/timer.hyarc</file>
    <file alias="languages/hyarc.lang">hyarc.lang</file>
  </gresource>
</gresources>
