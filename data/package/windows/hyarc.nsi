; The installer, for one user. build-installer defines VERSION, TREE, OUTPUT and REMOVALS.
Unicode true
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name Hyarc
OutFile "${OUTPUT}"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hyarc"
!define CLASSES "Software\Classes"
!define PROGRAM "$INSTDIR\bin\hyarc.exe"
InstallDir "$LOCALAPPDATA\Programs\Hyarc"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!include Integration.nsh
!define MUI_ICON hyarc.ico
!define MUI_UNICON hyarc.ico
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Spanish
LangString IS_RUNNING ${LANG_ENGLISH} "Hyarc is still running. Close it, and try again."
LangString IS_RUNNING ${LANG_GERMAN} "Hyarc läuft noch. Schließen Sie es, und versuchen Sie es erneut."
LangString IS_RUNNING ${LANG_SPANISH} "Hyarc sigue en ejecución. Ciérrelo y vuelva a intentarlo."

; The files of a running program can be neither replaced nor deleted, nor opened for writing.
!macro AwaitClosed NAME
  ${DoWhile} ${FileExists} "$INSTDIR\bin\${NAME}"
    ClearErrors
    FileOpen $0 "$INSTDIR\bin\${NAME}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IS_RUNNING)" /SD IDCANCEL IDRETRY +2
      Abort
  ${Loop}
!macroend

Section
  !insertmacro AwaitClosed hyarc.exe
  !insertmacro AwaitClosed hyarc-cli.exe
  ; An older version may have files that this one lacks.
  IfFileExists "$INSTDIR\uninstall-hyarc.exe" 0 +2
    ExecWait '"$INSTDIR\uninstall-hyarc.exe" /S _?=$INSTDIR'
  SetOutPath "$INSTDIR"
  File /r "${TREE}/*"
  WriteUninstaller "$INSTDIR\uninstall-hyarc.exe"

  ; The first figure indexes the system's fonts, which would else delay the first window.
  InitPluginsDir
  nsExec::Exec '"$INSTDIR\bin\hyarc-cli.exe" run bouncing-ball --plot "flows=$PLUGINSDIR\first.png"'

  ; A shortcut starts in this folder, so the user's files are not offered a place among the program's.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Hyarc.lnk" "${PROGRAM}"
  WriteRegStr HKCU "${CLASSES}\.hyarc" "" Hyarc.Model
  WriteRegStr HKCU "${CLASSES}\Hyarc.Model" "" "Hyarc model"
  WriteRegStr HKCU "${CLASSES}\Hyarc.Model\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\Hyarc.Model\shell\open\command" "" '"${PROGRAM}" "%1"'
  ${NotifyShell_AssocChanged}

  WriteRegStr HKCU "${ENTRY}" DisplayName Hyarc
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall-hyarc.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; Each file by its name, and only folders that are then empty: the user may have saved models there.
Section Uninstall
  !insertmacro AwaitClosed hyarc.exe
  !insertmacro AwaitClosed hyarc-cli.exe
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall-hyarc.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Hyarc.lnk"
  DeleteRegKey HKCU "${CLASSES}\.hyarc"
  DeleteRegKey HKCU "${CLASSES}\Hyarc.Model"
  DeleteRegKey HKCU "${ENTRY}"
  ${NotifyShell_AssocChanged}
SectionEnd
