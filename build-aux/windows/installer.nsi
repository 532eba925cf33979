; The Windows installer: for one user, with no administrator rights.
; SPDX-License-Identifier: LGPL-3.0-or-later
;
; build-aux/package compiles this in the staging directory, and defines:
;   VERSION      the project's version
;   OUTPUT       the installer's path
;   GIMP_SERIES  the series that the GIMP plug-in was built for, or empty without one

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off
ShowInstDetails show

!include LogicLib.nsh
!include WordFunc.nsh

!define MODULE_DIR "$LOCALAPPDATA\gegl-0.4\plug-ins\gegl-sharpe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gegl-sharpe"

Name "gegl-sharpe ${VERSION}"
OutFile "${OUTPUT}"
BrandingText "Procedural noise, materials and terrain for GIMP 3"
CompletedText "Done. The change takes effect when GIMP next starts."
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName gegl-sharpe
VIAddVersionKey FileDescription "gegl-sharpe installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "LGPL-3.0-or-later"

PageEx license
  Caption ": Install"
  LicenseText "This installs the filters for your user account, under Filters > Render > Noise. They are free software, under this license." "&Install"
  LicenseData "gegl-0.4\plug-ins\gegl-sharpe\COPYING.LESSER"
PageExEnd
Page instfiles

UninstPage uninstConfirm
UninstPage instfiles

; Calls FUNCTION with $1 set to the series of each existing GIMP 3 profile.
; Creating a profile would stop GIMP from migrating an older version's settings.
!macro ForEachProfile FUNCTION
  FindFirst $0 $1 "$APPDATA\GIMP\3.*"
  ${DoWhile} $1 != ""
    Call ${FUNCTION}
    FindNext $0 $1
  ${Loop}
  FindClose $0
!macroend

; PREFIX is empty for the installer's copy, and "un." for the uninstaller's.
!macro DefineRemoveFiles PREFIX
  Function ${PREFIX}RemovePlugIn
    RMDir /r "$APPDATA\GIMP\$1\plug-ins\sharpe-tools"
  FunctionEnd

  ; Changes nothing, and exits with status 2, while a program has the module loaded.
  Function ${PREFIX}RemoveFiles
    retry:
    Delete "${MODULE_DIR}\gegl-sharpe.dll"
    ${If} ${FileExists} "${MODULE_DIR}\gegl-sharpe.dll"
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "gegl-sharpe is in use. Close GIMP, and retry." /SD IDCANCEL IDRETRY retry
      Abort "Nothing was changed."
    ${EndIf}
    RMDir /r "${MODULE_DIR}"
    !insertmacro ForEachProfile ${PREFIX}RemovePlugIn
  FunctionEnd
!macroend
!insertmacro DefineRemoveFiles ""
!insertmacro DefineRemoveFiles "un."

!if "${GIMP_SERIES}" != ""
  ; A plug-in runs in its own series and in later ones. Sets $3 if it installs.
  Function InstallPlugIn
    ${VersionCompare} $1 "${GIMP_SERIES}" $2
    ${If} $2 != 2
      SetOutPath "$APPDATA\GIMP\$1\plug-ins"
      File /r "GIMP\${GIMP_SERIES}\plug-ins\*"
      StrCpy $3 installed
    ${EndIf}
  FunctionEnd
!endif

Section
  Call RemoveFiles
  SetOutPath "${MODULE_DIR}"
  File /r "gegl-0.4\plug-ins\gegl-sharpe\*"
  WriteUninstaller "${MODULE_DIR}\uninstall.exe"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName gegl-sharpe
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "${MODULE_DIR}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"${MODULE_DIR}\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"${MODULE_DIR}\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

  !if "${GIMP_SERIES}" != ""
    !insertmacro ForEachProfile InstallPlugIn
    ${If} $3 == ""
      MessageBox MB_ICONINFORMATION "The filters are installed. For the export and layer commands too, \
        start GIMP ${GIMP_SERIES} or later once, and run this installer again." /SD IDOK
    ${EndIf}
  !endif
SectionEnd

Section Uninstall
  Call un.RemoveFiles
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
