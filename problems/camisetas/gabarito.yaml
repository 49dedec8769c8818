version: 1
time_limit: 1
layout: error
allow_final_blank_line: true
flag_calls: [qsort, qsort_r, sort, stable_sort, std::sort, std::stable_sort, ranges::sort, sorted, Arrays.sort,
  Collections.sort, .sort, .sorted, .toSorted, .sort_by, .sort_by_key, .sort_unstable, .sort_unstable_by]
