subdir('functions')
subdir('tools')
subdir('io')
