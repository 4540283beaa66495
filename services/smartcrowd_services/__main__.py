from smartcrowd_services.cli.main import main

main()
