<Cases>
  <Case name="by-type-or-formula">
    <Rows>
      Name,Jan,Feb,Note
      x,1,2.5,hi
      y,,3,
    </Rows>
    <DynamicSelect><Mode>FieldTypes</Mode><FieldTypes>Byte,Double</FieldTypes></DynamicSelect>
    <Expect>
      Jan,Feb
      1,2.5
      ,3
    </Expect>
    <DynamicSelect in="1">
      <Mode>Formula</Mode>
      <Expression>[IsFloat] OR [FieldNumber] = 1 OR REGEX_Match([Name], "no.*")</Expression>
    </DynamicSelect>
    <Expect>
      Name,Feb,Note
      x,2.5,hi
      y,3,
    </Expect>
  </Case>
</Cases>
