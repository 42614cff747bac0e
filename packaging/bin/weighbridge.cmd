@echo off
rem The command line of the packaged app, whose own program acts as Node.
setlocal DisableDelayedExpansion
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\weighbridge.exe" "%~dp0..\app.asar\dist\cli.cjs" %*
