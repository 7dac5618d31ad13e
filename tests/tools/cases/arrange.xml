<Cases>
  <Case name="fields-and-text">
    <Rows>
      Name,Jan,Feb,Note
      x,1,2.5,hi
      y,,3,
    </Rows>
    <Arrange>
      <KeyFields><Field name="Name"/></KeyFields>
      <OutputFields>
        <Columns><Column name="What" type="text"/><Column name="N" type="combobox"/></Columns>
        <Data><r><c>first</c><c>Jan</c></r><r><c>none</c><c>[none]</c></r></Data>
      </OutputFields>
    </Arrange>
    <Expect status="review">
      Name,What,N
      x,first,1
      x,none,
      y,first,
      y,none,
    </Expect>
  </Case>
</Cases>
