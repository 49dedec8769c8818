problem_format_version: 2025-09
name:
  en: The T-shirt lists
  pt: As listas de camisetas
uuid: 53961ed5-7f65-4c19-8bc7-ced8bd57b6e3
source: A course's adaptation of beecrowd 1258, by Neilor Tonin
limits:
  time_limit: 1
  memory: 256
