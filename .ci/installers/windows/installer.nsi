; Installs for one user, so it needs no administrator. build.py defines VERSION, WORK, OUTPUT and COMPRESSOR.
Target amd64-unicode
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true
Name "Wordscope"
BrandingText "Wordscope ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Wordscope"

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Wordscope"
!define APP "$INSTDIR\Wordscope.exe"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!include MUI2.nsh
!include WinVer.nsh
!define MUI_ICON "${WORK}/wordscope.ico"
!define MUI_UNICON "${WORK}/wordscope.ico"
!define MUI_WELCOMEPAGE_TEXT "Wordscope shows what word2vec learns from your text. Nothing is uploaded.$\n$\n\
    It will be installed for you alone, and then tuned to this computer's processor, which takes a minute or \
    two. An earlier version is replaced, and your work is kept."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Wordscope"
!define MUI_FINISHPAGE_LINK "Third-party notices"
!define MUI_FINISHPAGE_LINK_LOCATION "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Wordscope will be removed. Your projects, models and unsaved work are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

; Windows cannot replace a program that is running, which would leave half of each version.
!macro WaitUntilClosed
    ${Do}
        System::Call 'kernel32::OpenMutexW(i 0x100000, i 0, w "WordscopeIsOpen") p .r0'
        ${IfThen} $0 P= 0 ${|} ${Break} ${|}
        System::Call 'kernel32::CloseHandle(p r0)'
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close Wordscope first." /SD IDCANCEL IDRETRY +3
        SetErrorLevel 2
        Quit
    ${Loop}
!macroend

!macro AddFileType suffix class title
    WriteRegStr HKCU "Software\Classes\${suffix}" "" "${class}"
    WriteRegStr HKCU "Software\Classes\${class}" "" "${title}"
    WriteRegStr HKCU "Software\Classes\${class}\DefaultIcon" "" "${APP},0"
    WriteRegStr HKCU "Software\Classes\${class}\shell\open\command" "" '"${APP}" "%1"'
!macroend

!macro RemoveFileType suffix class
    DeleteRegKey HKCU "Software\Classes\${suffix}"
    DeleteRegKey HKCU "Software\Classes\${class}"
!macroend

!macro AnnounceFileTypes
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        !insertmacro Refuse "Wordscope needs Windows 10 or later."
    ${EndIf}
    ; Folders such as Lib and bin are replaced whole, so they must be ours.
    ${IfNot} ${FileExists} "$INSTDIR\Uninstall Wordscope.exe"
    ${AndIf} ${FileExists} "$INSTDIR\*.*"
        ${If} ${FileExists} "$INSTDIR\Lib"
        ${OrIf} ${FileExists} "$INSTDIR\DLLs"
        ${OrIf} ${FileExists} "$INSTDIR\bin"
            !insertmacro Refuse "$INSTDIR holds another program. Wordscope needs a folder of its own."
        ${EndIf}
    ${EndIf}
    !insertmacro WaitUntilClosed
FunctionEnd

Section
    SetDetailsPrint textonly
    DetailPrint "Copying the files…"
    SetDetailsPrint none
    ; A module that an earlier version left behind could still be imported.
    !include "${WORK}/removals.nsh"
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall Wordscope.exe"
    File /r "${WORK}/app/*"

    ; The shortcut starts in this folder, so that nothing is saved among the program's files.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Wordscope.lnk" "${APP}" "" "" "" "" "" "See what word2vec learns from your text"
    !insertmacro AddFileType .wordscope Wordscope.Model "Wordscope model"
    !insertmacro AddFileType .wordscope-project Wordscope.Project "Wordscope project"
    !insertmacro AddFileType .wordscope-lesson Wordscope.Lesson "Wordscope lesson"
    !insertmacro AnnounceFileTypes
    WriteRegStr HKCU "${LISTING}" DisplayName "Wordscope"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${APP}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall Wordscope.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall Wordscope.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0

    ; Should this fail, the app compiles each kernel when it is first needed.
    SetDetailsPrint textonly
    DetailPrint "Tuning Wordscope to this computer's processor. This takes a minute or two…"
    SetDetailsPrint none
    ExecWait '"$INSTDIR\pythonw.exe" -m wordscope.precompile'
    SetErrorLevel 0
SectionEnd

Function un.onInit
    !insertmacro WaitUntilClosed
FunctionEnd

Section Uninstall
    !include "${WORK}/removals.nsh"
    Delete "$INSTDIR\Uninstall Wordscope.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Wordscope.lnk"
    !insertmacro RemoveFileType .wordscope Wordscope.Model
    !insertmacro RemoveFileType .wordscope-project Wordscope.Project
    !insertmacro RemoveFileType .wordscope-lesson Wordscope.Lesson
    !insertmacro AnnounceFileTypes
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
