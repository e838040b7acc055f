"""Cold-start recommendations from likes, friends and demographics, computed in SQL."""
