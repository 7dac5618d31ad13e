<Cases>
  <Case name="keeps-nulls">
    <Rows>
      Name,Jan,Feb,Note
      x,1,2.5,hi
      y,,3,
    </Rows>
    <Transpose in="1">
      <KeyFields><Field field="Name"/></KeyFields>
      <DataFields><Field field="Note" selected="False"/><Field field="*Unknown"/></DataFields>
    </Transpose>
    <Expect types="String:1 String:3 Double">
      Name,Name2,Value
      x,Jan,1
      x,Feb,2.5
      y,Jan,
      y,Feb,3
    </Expect>
  </Case>

  <Case name="text-and-numbers-give-text">
    <Rows>
      Name,Jan,Feb,Note
      x,1,2.5,hi
      y,,3,
    </Rows>
    <Transpose in="1">
      <DataFields>
        <Field field="Feb"/>
        <Field field="Note"/>
        <Field field="*Unknown" selected="False"/>
      </DataFields>
    </Transpose>
    <Expect>
      Name,Value
      Feb,2.5
      Note,hi
      Feb,3
      Note,
    </Expect>
  </Case>

  <Case name="one-field-needs-no-list">
    <Rows>
      Name,Jan,Feb,Note
      x,1,2.5,hi
      y,,3,
    </Rows>
    <Transpose in="1">
      <DataFields><Field field="Jan"/><Field field="Gone"/></DataFields>
    </Transpose>
    <Expect gems="Reformat">
      Name,Value
      Jan,1
      Jan,
    </Expect>
    <Transpose in="1">
      <DataFields><Field field="Jan"/><Field field="Gone"/></DataFields>
      <ErrorWarn>Error</ErrorWarn>
    </Transpose>
    <Expect status="unsupported" code="missing-field"/>
    <Transpose in="1"><DataFields><Field field="Gone"/></DataFields></Transpose>
    <Expect status="review">
      Name,Value
    </Expect>
  </Case>

  <Case name="a-missing-key">
    <Rows>
      Name,Jan,Feb,Note
      x,1,2.5,hi
      y,,3,
    </Rows>
    <Transpose in="1">
      <KeyFields><Field field="Gone"/></KeyFields>
      <DataFields><Field field="Jan"/></DataFields>
    </Transpose>
    <Expect status="review" code="missing-key">
      Name,Value
      Jan,1
      Jan,
    </Expect>
  </Case>
</Cases>
