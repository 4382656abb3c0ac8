"""All settings of this course. boostlab and nbgrader both read them."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "boostlab"

# Hidden cases are drawn from this number. Keep it from students, and change it each term.
c.Boostlab.seed = 20270103

# Deadlines and the late policy. Without a due date, nothing is late.
c.Deadlines.timezone = "UTC"  # of dates below that name none, such as "Europe/London"
c.Deadlines.due = {
    # "ps1_adaboost": "2027-02-01 23:59",
}
c.Deadlines.points_per_day = 0  # off for each day begun, and never more than the score
c.Deadlines.grace_minutes = 0
c.Deadlines.extensions = {
    # "ps1_adaboost": {"a student id": 2, "another id": "2027-02-08 12:00"},  # days, or a new date
}

# nbgrader's exchange, for a class that shares a machine. With an LMS you do not need it. See docs/lms.md.
# c.Exchange.root = "/srv/nbgrader/exchange"
c.ExchangeCollect.update = True  # a later submission replaces an earlier one

# What one submission may use. docs/confinement.md says what happens past each limit.
c.Limits.upload_mb = 100
c.Limits.files = 2000
c.Limits.cells = 2000
c.Limits.source_kb = 2000
c.Limits.output_kb = 20
c.Limits.pictures_mb = 10
c.Limits.step_seconds = 15
c.Limits.total_seconds = 600
c.Limits.memory_mb = 2048
c.Limits.disk_mb = 200
c.Limits.threads = 128

# nbgrader's own commands and Formgrader's buttons go through boostlab. Leave these as they are.
c.GenerateAssignment.preprocessors = ["boostlab.plugins.Release"]
c.Autograde.sanitize_preprocessors = ["boostlab.plugins.Mark"]
c.Autograde.autograde_preprocessors = []
c.GenerateFeedback.preprocessors = ["boostlab.plugins.Settle", "nbgrader.preprocessors.GetGrades"]
c.GenerateFeedback.post_convert_hook = "boostlab.plugins.restore_feedback"
c.HTMLExporter.preprocessors = ["boostlab.plugins.ShowRubrics"]
c.ExportApp.plugin_class = "boostlab.lms.plugins.PlainCsv"
c.ExchangeFactory.release_feedback = "boostlab.lms.plugins.ReleaseFeedback"
