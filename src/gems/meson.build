core_sources += files(
  'lap-expr.c',
  'lap-gem.c',
  'lap-shape.c',
  'lap-simplify-logic.c',
  'lap-simplify-value.c',
  'lap-template.c',
)
