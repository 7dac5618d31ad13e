<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/lapidary/Lapidary">
    <file alias="style.css">ui/style.css</file>
    <file alias="examples/bakery-sales.yxmd">data/examples/bakery-sales.yxmd</file>
    <file>ui/lap-answers-dialog.ui</file>
    <file>ui/lap-code-view.ui</file>
    <file>ui/lap-data-view.ui</file>
    <file>ui/lap-differences-view.ui</file>
    <file>ui/lap-estate-tab.ui</file>
    <file>ui/lap-export-dialog.ui</file>
    <file>ui/lap-graph.ui</file>
    <file>ui/lap-graphs.ui</file>
    <file>ui/lap-main-window.ui</file>
    <file>ui/lap-messages-view.ui</file>
    <file>ui/lap-preferences.ui</file>
    <file>ui/lap-results.ui</file>
    <file>ui/lap-settings-view.ui</file>
    <file>ui/lap-shortcuts.ui</file>
    <file>ui/lap-workflow-tab.ui</file>
  </gresource>
  <gresource prefix="/app/lapidary/Lapidary/icons/scalable/apps">
    <file alias="app.lapidary.Lapidary.svg">data/icons/hicolor/scalable/apps/app.lapidary.Lapidary.svg</file>
    <file alias="lap-badge-blocked.svg">data/icons/tools/lap-badge-blocked.svg</file>
    <file alias="lap-badge-converted.svg">data/icons/tools/lap-badge-converted.svg</file>
    <file alias="lap-badge-review.svg">data/icons/tools/lap-badge-review.svg</file>
    <file alias="lap-badge-unsupported.svg">data/icons/tools/lap-badge-unsupported.svg</file>
    <file alias="lap-badge-verified.svg">data/icons/tools/lap-badge-verified.svg</file>
    <file alias="lap-tool-action.svg">data/icons/tools/lap-tool-action.svg</file>
    <file alias="lap-tool-append.svg">data/icons/tools/lap-tool-append.svg</file>
    <file alias="lap-tool-auto-field.svg">data/icons/tools/lap-tool-auto-field.svg</file>
    <file alias="lap-tool-braces.svg">data/icons/tools/lap-tool-braces.svg</file>
    <file alias="lap-tool-browse.svg">data/icons/tools/lap-tool-browse.svg</file>
    <file alias="lap-tool-check.svg">data/icons/tools/lap-tool-check.svg</file>
    <file alias="lap-tool-cleanse.svg">data/icons/tools/lap-tool-cleanse.svg</file>
    <file alias="lap-tool-code.svg">data/icons/tools/lap-tool-code.svg</file>
    <file alias="lap-tool-cross-tab.svg">data/icons/tools/lap-tool-cross-tab.svg</file>
    <file alias="lap-tool-database.svg">data/icons/tools/lap-tool-database.svg</file>
    <file alias="lap-tool-date.svg">data/icons/tools/lap-tool-date.svg</file>
    <file alias="lap-tool-download.svg">data/icons/tools/lap-tool-download.svg</file>
    <file alias="lap-tool-filter.svg">data/icons/tools/lap-tool-filter.svg</file>
    <file alias="lap-tool-find-replace.svg">data/icons/tools/lap-tool-find-replace.svg</file>
    <file alias="lap-tool-folder.svg">data/icons/tools/lap-tool-folder.svg</file>
    <file alias="lap-tool-formula.svg">data/icons/tools/lap-tool-formula.svg</file>
    <file alias="lap-tool-generate.svg">data/icons/tools/lap-tool-generate.svg</file>
    <file alias="lap-tool-input.svg">data/icons/tools/lap-tool-input.svg</file>
    <file alias="lap-tool-interface.svg">data/icons/tools/lap-tool-interface.svg</file>
    <file alias="lap-tool-join-multiple.svg">data/icons/tools/lap-tool-join-multiple.svg</file>
    <file alias="lap-tool-join.svg">data/icons/tools/lap-tool-join.svg</file>
    <file alias="lap-tool-macro.svg">data/icons/tools/lap-tool-macro.svg</file>
    <file alias="lap-tool-message.svg">data/icons/tools/lap-tool-message.svg</file>
    <file alias="lap-tool-multi-field.svg">data/icons/tools/lap-tool-multi-field.svg</file>
    <file alias="lap-tool-multi-row.svg">data/icons/tools/lap-tool-multi-row.svg</file>
    <file alias="lap-tool-number.svg">data/icons/tools/lap-tool-number.svg</file>
    <file alias="lap-tool-other.svg">data/icons/tools/lap-tool-other.svg</file>
    <file alias="lap-tool-output.svg">data/icons/tools/lap-tool-output.svg</file>
    <file alias="lap-tool-pattern.svg">data/icons/tools/lap-tool-pattern.svg</file>
    <file alias="lap-tool-predict.svg">data/icons/tools/lap-tool-predict.svg</file>
    <file alias="lap-tool-reformat.svg">data/icons/tools/lap-tool-reformat.svg</file>
    <file alias="lap-tool-rename.svg">data/icons/tools/lap-tool-rename.svg</file>
    <file alias="lap-tool-report.svg">data/icons/tools/lap-tool-report.svg</file>
    <file alias="lap-tool-running.svg">data/icons/tools/lap-tool-running.svg</file>
    <file alias="lap-tool-sample.svg">data/icons/tools/lap-tool-sample.svg</file>
    <file alias="lap-tool-select.svg">data/icons/tools/lap-tool-select.svg</file>
    <file alias="lap-tool-sort.svg">data/icons/tools/lap-tool-sort.svg</file>
    <file alias="lap-tool-spatial.svg">data/icons/tools/lap-tool-spatial.svg</file>
    <file alias="lap-tool-split.svg">data/icons/tools/lap-tool-split.svg</file>
    <file alias="lap-tool-summarize.svg">data/icons/tools/lap-tool-summarize.svg</file>
    <file alias="lap-tool-table.svg">data/icons/tools/lap-tool-table.svg</file>
    <file alias="lap-tool-tile.svg">data/icons/tools/lap-tool-tile.svg</file>
    <file alias="lap-tool-todo.svg">data/icons/tools/lap-tool-todo.svg</file>
    <file alias="lap-tool-transpose.svg">data/icons/tools/lap-tool-transpose.svg</file>
    <file alias="lap-tool-union.svg">data/icons/tools/lap-tool-union.svg</file>
    <file alias="lap-tool-unique.svg">data/icons/tools/lap-tool-unique.svg</file>
    <file alias="lap-tool-window.svg">data/icons/tools/lap-tool-window.svg</file>
  </gresource>
</gresources>
