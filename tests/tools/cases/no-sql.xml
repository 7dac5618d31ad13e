<Cases>
  <Case name="a-macro-of-designer-is-not-missing">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Forest_Model.yxmc/>
    <Expect status="unsupported" code="Script gem" gems="ToDo"/>
    <Download in="1"/>
    <Expect status="unsupported" code="RestAPI"/>
  </Case>
</Cases>
