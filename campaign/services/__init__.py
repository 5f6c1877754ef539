"""Operations, each all or nothing. Pages, the API, jobs and commands all call these."""
