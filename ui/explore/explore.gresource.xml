<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/explore">
    <file>arc-page.ui</file>
    <file>axes-popover.ui</file>
    <file>components-popover.ui</file>
    <file>figure-dialog.ui</file>
    <file>grid-dialog.ui</file>
    <file>jump-table.ui</file>
    <file>picture-page.ui</file>
    <file>plot-view.ui</file>
    <file>runs-popover.ui</file>
    <file>style.css</file>
    <file>term-entry.ui</file>
    <file>zeno-zoom.ui</file>
  </gresource>
</gresources>
