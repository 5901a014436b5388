<sst><si><t xml:space="preserve"> a_x005F_x000D_&#13;&#10;b</t></si><si><t>_xD83D__xDD25_&amp;</t></si>
<si><r><rPr><b/></rPr><t>火</t></r><rPh><t>ヒ</t></rPh></si></sst>
