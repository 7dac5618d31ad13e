<Cases>
  <Case name="the-list-is-sparse-and-keeps-the-incoming-order">
    <Rows>
      A,B,C,D
      1,2.5,x,4
    </Rows>
    <AlteryxSelect>
      <OrderChanged value="False"/>
      <SelectFields>
        <SelectField field="D" selected="False"/>
        <SelectField field="Gone" selected="True"/>
        <SelectField field="B" selected="True" type="Int16" size="2" rename="Rounded"/>
        <SelectField field="*Unknown" selected="True"/>
      </SelectFields>
    </AlteryxSelect>
    <Expect types="Byte Int16 String:1" gems="Reformat">
      A,Rounded,C
      1,3,x
    </Expect>
  </Case>

  <Case name="a-changed-order-puts-the-rest-where-unknown-stands">
    <Rows>
      A,B,C,Date
      1,2,3,4
    </Rows>
    <AlteryxSelect>
      <OrderChanged value="True"/>
      <SelectFields>
        <SelectField field="C" selected="True"/>
        <SelectField field="*Unknown" selected="True"/>
        <SelectField field="A" selected="True" rename="Date"/>
      </SelectFields>
    </AlteryxSelect>
    <Expect>
      C,B,Date2,Date
      3,2,4,1
    </Expect>
  </Case>

  <Case name="a-size-cuts-and-a-comma-may-be-the-point">
    <Rows>
      Text,Price,Number
      abcdef,"1,25",2.5
    </Rows>
    <AlteryxSelect>
      <CommaDecimal value="True"/>
      <SelectFields>
        <SelectField field="Text" selected="True" size="3"/>
        <SelectField field="Price" selected="True" type="FixedDecimal" size="9.1"/>
        <SelectField field="Number" selected="True" type="V_String" size="9"/>
      </SelectFields>
    </AlteryxSelect>
    <Expect types="String:3 FixedDecimal:9.1 V_String:9">
      Text,Price,Number
      abc,1.3,"2,5"
    </Expect>
  </Case>

  <Case name="one-that-changes-nothing-disappears">
    <Rows>
      A
      1
    </Rows>
    <AlteryxSelect><SelectFields><SelectField field="*Unknown" selected="True"/></SelectFields></AlteryxSelect>
    <Expect gems=""/>
  </Case>
</Cases>
