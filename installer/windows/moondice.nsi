; The Windows set-up program. installer/build.py defines VERSION, FROZEN and OUTPUT.
; It installs for one user, so it needs no administrator.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "Moondice"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Moondice"

!define APP "$INSTDIR\moondice-app.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Moondice"
!define FILE_TYPE "Software\Classes\Moondice.Campaign"
!define MUI_FINISHPAGE_RUN "${APP}"

!include MUI2.nsh
!include LogicLib.nsh
!insertmacro MUI_PAGE_LICENSE "${FROZEN}\LICENSE"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Removes only what was installed, so that a campaign kept beside the program stays.
!macro RemoveProgram
  Delete "${APP}"
  ${If} ${FileExists} "${APP}"
    MessageBox MB_ICONSTOP "Moondice is open. Close it, and try again." /SD IDOK
    Abort
  ${EndIf}
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\moondice.exe"
  Delete "$INSTDIR\LICENSE"
  Delete "$INSTDIR\NOTICE"
!macroend

!macro RefreshFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FROZEN}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Moondice.lnk" "${APP}"

  WriteRegStr HKCU "Software\Classes\.moondice" "" "Moondice.Campaign"
  WriteRegStr HKCU "${FILE_TYPE}" "" "Moondice campaign"
  WriteRegStr HKCU "${FILE_TYPE}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "${FILE_TYPE}\shell\open\command" "" '"${APP}" "%1"'
  !insertmacro RefreshFileTypes

  WriteRegStr HKCU "${ENTRY}" DisplayName "Moondice"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Moondice.lnk"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"

  DeleteRegKey HKCU "Software\Classes\.moondice"
  DeleteRegKey HKCU "${FILE_TYPE}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro RefreshFileTypes
SectionEnd
