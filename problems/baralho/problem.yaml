problem_format_version: 2025-09
name:
  en: The spelling trick
  pt: O truque de soletrar
uuid: 51c2475e-72c6-432b-af83-2246a9108ce5
source: Brazilian Olympiad in Informatics, IOI selection 2008
limits:
  time_limit: 1
  memory: 256
