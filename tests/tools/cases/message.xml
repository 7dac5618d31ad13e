<Cases>
  <Case name="error-and-stop">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Message>
      <When>Filter</When>
      <Filter>[N] = 4</Filter>
      <Type>ErrorStop</Type>
      <MessageExpression>"Bad " + [G]</MessageExpression>
    </Message>
    <Expect error="Message (2): Bad b"/>
  </Case>

  <Case name="other-kinds-let-rows-pass">
    <Rows>
      N
      1
    </Rows>
    <Message>
      <When>Last</When>
      <Type>Message</Type>
      <MessageExpression>"Hello"</MessageExpression>
    </Message>
    <Expect>
      N
      1
    </Expect>
    <Message>
      <When>Last</When>
      <Type>Warning</Type>
      <MessageExpression>"Hello"</MessageExpression>
    </Message>
    <Expect>
      N
      1
    </Expect>
    <Message>
      <When>Last</When>
      <Type>Error</Type>
      <MessageExpression>"Hello"</MessageExpression>
    </Message>
    <Expect>
      N
      1
    </Expect>
  </Case>
</Cases>
