channels: [conda-forge]
dependencies: [aichat=0.30.0]
