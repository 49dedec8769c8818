problem_format_version: 2025-09
name:
  en: The landing queue
  pt: A fila de pouso
uuid: aa11edb6-1a2b-4836-851a-feccfbb5fadc
source: A course contest; beecrowd 3163 is a close variant
limits:
  time_limit: 1
  memory: 256
