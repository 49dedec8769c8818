version: 1
time_limit: 1
layout: note
