"""The GraphQL documents that are sent to GitHub.

The cursor of a paged list is a variable with the same name as the list.
"""

_PAGE = "pageInfo { hasNextPage endCursor }"
_AUTHOR = "author { __typename login }"
_PULL_REQUEST = """
    number url state title body isDraft baseRefName headRefName headRefOid isCrossRepository
    headRepository { id nameWithOwner }
    mergeCommit { oid }
    reviewDecision
    latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state } }
"""
_LINE_COMMENT = f"id body createdAt isMinimized state {_AUTHOR}"

ISSUE = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { title body url } }
}"""

PULL_REQUEST = f"""
query($owner: String!, $name: String!, $number: Int!) {{
  repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ id {_PULL_REQUEST} }} }}
}}"""

PULL_REQUESTS_FROM = f"""
query(
  $owner: String!, $name: String!, $sourceOwner: String!, $sourceName: String!, $branch: String!,
  $pullRequests: String
) {{
  source: repository(owner: $sourceOwner, name: $sourceName) {{ id }}
  repository(owner: $owner, name: $name) {{
    pullRequests(
      headRefName: $branch, orderBy: {{ field: CREATED_AT, direction: DESC }},
      first: 100, after: $pullRequests
    ) {{ {_PAGE} nodes {{ {_PULL_REQUEST} }} }}
  }}
}}"""

REPOSITORIES = """
query($owner: String!, $name: String!, $sourceOwner: String!, $sourceName: String!) {
  source: repository(owner: $sourceOwner, name: $sourceName) { id owner { login } }
  repository(owner: $owner, name: $name) { id owner { login } }
}"""

CREATE = f"""
mutation($input: CreatePullRequestInput!) {{
  createPullRequest(input: $input) {{ pullRequest {{ {_PULL_REQUEST} }} }}
}}"""

UPDATE = """
mutation($input: UpdatePullRequestInput!) { updatePullRequest(input: $input) { pullRequest { id } } }"""

CHECKS = f"""
query($owner: String!, $name: String!, $commit: GitObjectID!, $contexts: String) {{
  repository(owner: $owner, name: $name) {{
    object(oid: $commit) {{ ... on Commit {{ statusCheckRollup {{
      contexts(first: 100, after: $contexts) {{ {_PAGE} nodes {{
        __typename
        ... on StatusContext {{ id createdAt context state targetUrl }}
        ... on CheckRun {{
          databaseId name status conclusion detailsUrl url
          checkSuite {{ app {{ id }} workflowRun {{ event workflow {{ id }} }} }}
        }}
      }} }}
    }} }} }}
  }}
}}"""

COMMENTS = f"""
query(
  $owner: String!, $name: String!, $number: Int!, $comments: String, $reviews: String, $reviewThreads: String
) {{
  repository(owner: $owner, name: $name) {{
    pullRequest(number: $number) {{
      comments(first: 100, after: $comments) {{ {_PAGE} nodes {{ id body createdAt isMinimized {_AUTHOR} }} }}
      reviews(first: 100, after: $reviews) {{
        {_PAGE} nodes {{ id body submittedAt state authorCanPushToRepository {_AUTHOR} }}
      }}
      reviewThreads(first: 100, after: $reviewThreads) {{
        {_PAGE}
        nodes {{
          id isResolved path line originalLine
          comments(first: 100) {{ {_PAGE} nodes {{ {_LINE_COMMENT} }} }}
        }}
      }}
    }}
  }}
}}"""

THREAD = f"""
query($id: ID!, $comments: String) {{
  node(id: $id) {{ ... on PullRequestReviewThread {{
    comments(first: 100, after: $comments) {{ {_PAGE} nodes {{ {_LINE_COMMENT} }} }}
  }} }}
}}"""
