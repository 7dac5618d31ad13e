<Cases>
  <Case name="the-first-rule-wins">
    <Rows>
      N:Int32,K
      1,a
      5,b
      9,c
    </Rows>
    <Rows>
      F,If,Then
      N,[N] > 6,[N] * 2
      n,[_CurrentField_] > 2,0
    </Rows>
    <DynamicReplace in="1:Input 2:Expressions">
      <Field_FieldName>F</Field_FieldName>
      <Field_Expression>If</Field_Expression>
      <Field_OutputValue>Then</Field_OutputValue>
      <ValueIsExpression value="True"/>
      <FieldTypeMode>Keep</FieldTypeMode>
    </DynamicReplace>
    <Expect code="fixed-rules">
      N,K
      ,a
      0,b
      18,c
    </Expect>
  </Case>
</Cases>
