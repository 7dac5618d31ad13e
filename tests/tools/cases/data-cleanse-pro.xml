<Cases>
  <Case name="blanks-become-null">
    <Rows>
      T:V_String,N
      "  ",0
      " a ",1
    </Rows>
    <DataCleansePro>
      <Fields><Field value="*Unknown"/></Fields>
      <RemoveLeadingAndTrailingWhitespace value="True"/>
      <ReplaceWithBlanks value="Inverse"/>
      <ReplaceWithZero value="Inverse"/>
      <ModifyCase value="upper"/>
    </DataCleansePro>
    <Expect>
      T,N
      ,
      A,1
    </Expect>
  </Case>

  <Case name="chosen-characters">
    <Rows>
      T:V_String
      &lt;b>1-2.3&lt;/b>
    </Rows>
    <DataCleansePro>
      <Fields><Field value="T"/></Fields>
      <RemoveHTMLTags value="True"/>
      <RemovePunctuation value="True"/>
      <Punctuations value="-"/>
    </DataCleansePro>
    <Expect status="review" code="cleanse-order">
      T
      12.3
    </Expect>
  </Case>
</Cases>
