<Cases>
  <Case name="first-of-each-key">
    <Rows>
      K,N
      b,1
      ,2
      B,3
      b,4
      ,5
      b,6
    </Rows>
    <Unique><UniqueFields><Field field="K"/></UniqueFields></Unique>
    <Expect>
      K,N
      ,2
      B,3
      b,1
    </Expect>
    <Expect anchor="Duplicates">
      K,N
      ,5
      b,4
      b,6
    </Expect>
  </Case>

  <Case name="no-key">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Unique/>
    <Expect status="unsupported" code="bad-setting"/>
  </Case>
</Cases>
