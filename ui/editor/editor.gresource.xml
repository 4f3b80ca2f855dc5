<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/editor">
    <file>editor.ui</file>
    <file>find-bar.ui</file>
    <file>line-guard.ui</file>
    <file>source-page.ui</file>
    <file>style.css</file>
    <file>templates/impact.hyarc</file>
    <file>templates/lesson.hyarc</file>
    <file>templates/modes.hyarc</file>
    <file>templates/sampled.hyarc</file>
    <file>templates/timer.hyarc</file>
    <file alias="languages/hyarc.lang">hyarc.lang</file>
  </gresource>
  <gresource prefix="/io/github/hyarc/Hyarc/icons/scalable/status">
    <file alias="hy-mark-error.svg">icons/hy-mark-error.svg</file>
    <file alias="hy-mark-fails.svg">icons/hy-mark-fails.svg</file>
    <file alias="hy-mark-holds.svg">icons/hy-mark-holds.svg</file>
    <file alias="hy-mark-warning.svg">icons/hy-mark-warning.svg</file>
  </gresource>
</gresources>
