<workbook><sheets><sheet name="A_x0021_" r:id="rId1"/><sheet name="B" state="hidden" r:id="strings"/></sheets>
<calcPr fullCalcOnLoad="1"/></workbook>
