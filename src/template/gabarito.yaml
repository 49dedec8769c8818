version: 1
# en: Seconds of CPU for each input, and megabytes.
# pt: Segundos de CPU por entrada, e megabytes.
time_limit: 1
memory_limit: 256
# en: What a difference in whitespace alone comes to: error, note or ignore.
# pt: O que dá uma diferença só de espaços: error, note ou ignore.
layout: error
# float_tolerance: 1e-6
# flag_calls: [qsort, std::sort, sorted, .sort]
