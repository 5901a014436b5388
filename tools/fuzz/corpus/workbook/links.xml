<Relationships><Relationship Id="rId1" Type="a/worksheet" Target="..\xl/./worksheets/Sheet%31.xml"/>
<Relationship Id="rId2" Type="a/sharedStrings" Target="/xl/sharedStrings.xml"/></Relationships>
