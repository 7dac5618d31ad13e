<Cases>
  <Case name="lists-the-fields">
    <Rows>
      Id:Int32,Price,Note:V_String:20
      1,2.5,x
    </Rows>
    <AlteryxSelect>
      <SelectFields><SelectField field="Price" type="FixedDecimal" size="9.2"/></SelectFields>
    </AlteryxSelect>
    <FieldInfo/>
    <Expect status="review">
      Name,Type,Size,Scale,Source,Description
      Id,Int32,4,,,
      Price,FixedDecimal,9,2,,
      Note,V_String,20,,,
    </Expect>
  </Case>
</Cases>
