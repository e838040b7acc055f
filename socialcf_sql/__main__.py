from socialcf_sql.cli import main

main()
