<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hyarc/Hyarc/window">
    <file>array-row.ui</file>
    <file>model-picker.ui</file>
    <file>script-panel.ui</file>
    <file>shortcuts.ui</file>
    <file>side-panel.ui</file>
    <file>summary-bar.ui</file>
    <file>value-list.ui</file>
    <file>value-row.ui</file>
    <file>choice-row.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/hyarc/Hyarc/icons/scalable/apps">
    <file alias="io.github.hyarc.Hyarc.svg">../../data/icons/hicolor/scalable/apps/io.github.hyarc.Hyarc.svg</file>
  </gresource>
  <gresource prefix="/io/github/hyarc/Hyarc/icons/scalable/actions">
    <file alias="hy-axes-symbolic.svg">icons/hy-axes-symbolic.svg</file>
    <file alias="hy-fit-symbolic.svg">icons/hy-fit-symbolic.svg</file>
    <file alias="hy-layers-symbolic.svg">icons/hy-layers-symbolic.svg</file>
    <file alias="hy-present-symbolic.svg">icons/hy-present-symbolic.svg</file>
    <file alias="hy-save-symbolic.svg">icons/hy-save-symbolic.svg</file>
  </gresource>
</gresources>
