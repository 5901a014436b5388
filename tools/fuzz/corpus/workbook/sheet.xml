<?xml version="1.0"?><x:worksheet><sheetData><!-- note -->
<row r="2"><c r="A2" t="s"><v>1</v></c><c t="b"><v>1</v></c><c r="D2"><f>A1</f><v>6.5E1</v></c><c><f>B1</f></c></row>
<row><c t="inlineStr"><is><r><t>a_x000D_</t></r></is></c><c r="C3" t="e"><v>#N/A</v></c></row>
<row r="1"><c t="str"><v><![CDATA[<]]>&#65;</v></c><c t="d"><v>2020-01-02</v></c></row>
</sheetData><mergeCells><mergeCell ref="A2:B3"/><mergeCell ref="D2:D9"/></mergeCells></x:worksheet>
