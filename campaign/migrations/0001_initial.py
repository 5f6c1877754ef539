import campaign.models.campaigns
import datetime
import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=60, unique=True)),
                ('name', models.CharField(max_length=100)),
                ('token', models.UUIDField(null=True, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('phase', models.CharField(choices=[('orders', 'Taking orders'), ('resolving', 'Resolving the turn'), ('battles', 'Fighting battles'), ('ended', 'Ended')], default='orders', max_length=10)),
                ('turn', models.PositiveIntegerField(default=0)),
                ('factions', models.JSONField(default=list)),
                ('space_mode', models.CharField(choices=[('engine', 'By the engine'), ('online', 'Online'), ('table', 'At a table')], default='engine', max_length=10)),
                ('ground_mode', models.CharField(choices=[('engine', 'By the engine'), ('online', 'Online'), ('table', 'At a table')], default='table', max_length=10)),
                ('waits_for_battles', models.BooleanField(default=True)),
                ('overdue_days', models.PositiveSmallIntegerField(default=0)),
                ('resolves_when_ready', models.BooleanField(default=True)),
                ('blind', models.BooleanField(default=False)),
                ('time_zone', models.CharField(default='UTC', max_length=64)),
                ('turn_days', models.PositiveSmallIntegerField(default=0)),
                ('deadline_time', models.TimeField(default=datetime.time(20, 0))),
                ('reminder_hours', models.PositiveSmallIntegerField(default=24)),
                ('grace_hours', models.PositiveSmallIntegerField(default=12)),
                ('deadline', models.DateTimeField(db_index=True, null=True)),
                ('reminded_of', models.DateTimeField(null=True)),
                ('paused_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('is_superuser', models.BooleanField(default=False, help_text='Designates that this user has all permissions without explicitly assigning them.', verbose_name='superuser status')),
                ('username', models.CharField(error_messages={'unique': 'A user with that username already exists.'}, help_text='Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.', max_length=150, unique=True, validators=[django.contrib.auth.validators.UnicodeUsernameValidator()], verbose_name='username')),
                ('first_name', models.CharField(blank=True, max_length=150, verbose_name='first name')),
                ('last_name', models.CharField(blank=True, max_length=150, verbose_name='last name')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='email address')),
                ('is_staff', models.BooleanField(default=False, help_text='Designates whether the user can log into this admin site.', verbose_name='staff status')),
                ('is_active', models.BooleanField(default=True, help_text='Designates whether this user should be treated as active. Unselect this instead of deleting accounts.', verbose_name='active')),
                ('date_joined', models.DateTimeField(default=django.utils.timezone.now, verbose_name='date joined')),
                ('mail_as_stand_in', models.BooleanField(default=False)),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
            options={
                'verbose_name': 'user',
                'verbose_name_plural': 'users',
                'abstract': False,
            },
            managers=[
                ('objects', django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name='Battle',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=400)),
                ('kind', models.CharField(choices=[('space', 'Space'), ('ground', 'Ground')], max_length=10)),
                ('turn', models.PositiveIntegerField()),
                ('system', models.CharField(max_length=100)),
                ('zone', models.CharField(blank=True, max_length=100)),
                ('title', models.CharField(max_length=300)),
                ('sides', models.JSONField(default=list)),
                ('mode', models.CharField(choices=[('engine', 'By the engine'), ('online', 'Online'), ('table', 'At a table')], max_length=10)),
                ('status', models.CharField(choices=[('open', 'To be fought'), ('reported', 'Result awaiting confirmation'), ('disputed', 'Result disputed'), ('settled', 'Settled'), ('void', 'Undone')], default='open', max_length=10)),
                ('table_only', models.BooleanField(default=False)),
                ('setup', models.BinaryField()),
                ('result', models.BinaryField(null=True)),
                ('settled_by', models.CharField(blank=True, choices=[('engine', 'By the engine'), ('online', 'Online'), ('table', 'At a table')], max_length=10)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('due_at', models.DateTimeField(db_index=True, null=True)),
                ('game_night', models.DateTimeField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='battles', to='campaign.campaign')),
            ],
            options={
                'ordering': ['-turn', 'system', 'key'],
            },
        ),
        migrations.CreateModel(
            name='Article',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('turn', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('written_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('headline', models.CharField(max_length=200)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='articles', to='campaign.campaign')),
            ],
            options={
                'ordering': ['-written_at', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Announcement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('kind', models.CharField(max_length=20)),
                ('text', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='announcements', to='campaign.campaign')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='CampaignDraft',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=100)),
                ('plan', models.BinaryField()),
                ('proposal', models.BinaryField(null=True)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('changed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='campaign_drafts', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-changed_at'],
            },
        ),
        migrations.CreateModel(
            name='Combatant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('faction', models.CharField(max_length=100)),
                ('side', models.PositiveSmallIntegerField()),
                ('battle', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='combatants', to='campaign.battle')),
                ('stand_in', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='standing_in', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['side', 'faction'],
            },
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('title', models.CharField(max_length=300)),
                ('status', models.CharField(choices=[('playing', 'Playing'), ('over', 'Over'), ('called-off', 'Called Off')], default='playing', max_length=10)),
                ('setup', models.BinaryField()),
                ('seed', models.TextField()),
                ('saved', models.BinaryField(null=True)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('turn', models.PositiveIntegerField(default=0)),
                ('decision_minutes', models.PositiveIntegerField(default=0)),
                ('invitation', models.CharField(blank=True, db_index=True, max_length=64)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('battle', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='games', to='campaign.battle')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
        migrations.CreateModel(
            name='Command',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=300)),
                ('by_captain', models.BooleanField(default=False)),
                ('captain_through_turn', models.PositiveIntegerField(null=True)),
                ('asked', models.PositiveIntegerField(null=True)),
                ('due_at', models.DateTimeField(db_index=True, null=True)),
                ('answered_at', models.DateTimeField(null=True)),
                ('frames', models.PositiveIntegerField(default=0)),
                ('replay', models.BinaryField(null=True)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='commands', to=settings.AUTH_USER_MODEL)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='commands', to='campaign.game')),
            ],
            options={
                'ordering': ['side'],
            },
        ),
        migrations.CreateModel(
            name='GroundPack',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pack', models.BinaryField()),
                ('released', models.BooleanField()),
                ('revision', models.PositiveIntegerField(default=1)),
                ('battle', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='ground_pack', to='campaign.battle')),
            ],
        ),
        migrations.CreateModel(
            name='HouseMission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=50)),
                ('mission', models.BinaryField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='house_missions', to='campaign.campaign')),
            ],
            options={
                'ordering': ['key'],
            },
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('kind', models.CharField(max_length=40)),
                ('key', models.CharField(blank=True, max_length=200)),
                ('payload', models.JSONField(default=dict)),
                ('result', models.JSONField(null=True)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], default='waiting', max_length=10)),
                ('claims', models.PositiveIntegerField(default=0)),
                ('failures', models.PositiveIntegerField(default=0)),
                ('error', models.TextField(blank=True)),
                ('percent', models.PositiveSmallIntegerField(default=0)),
                ('step', models.CharField(blank=True, max_length=200)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('not_before', models.DateTimeField(default=django.utils.timezone.now)),
                ('overdue_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished_at', models.DateTimeField(null=True)),
                ('campaign', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='campaign.campaign')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['created_at'],
            },
        ),
        migrations.CreateModel(
            name='LibraryDesign',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('rules', models.CharField(max_length=20)),
                ('kind', models.CharField(choices=[('ship', 'Ship'), ('squadron', 'Squadron')], max_length=10)),
                ('name', models.CharField(max_length=100)),
                ('document', models.JSONField()),
                ('saved_at', models.DateTimeField(auto_now=True)),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='designs', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['rules', 'kind', 'name'],
            },
        ),
        migrations.CreateModel(
            name='Message',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('turn', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('written_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('sender', models.CharField(max_length=100)),
                ('recipient', models.CharField(max_length=100)),
                ('read', models.BooleanField(default=False)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='campaign.campaign')),
            ],
            options={
                'ordering': ['-written_at', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='MiniatureList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('faction', models.CharField(max_length=100)),
                ('owned', models.JSONField(default=dict)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='miniature_lists', to='campaign.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='PersonalToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField(null=True)),
                ('revoked_at', models.DateTimeField(null=True)),
                ('name', models.CharField(max_length=60)),
                ('last_used_at', models.DateTimeField(null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-created_at', '-pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ResultReport',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('side', models.PositiveSmallIntegerField(null=True)),
                ('result', models.BinaryField()),
                ('loss_dice', models.JSONField(default=dict)),
                ('note', models.TextField(blank=True)),
                ('status', models.CharField(choices=[('pending', 'Pending'), ('disputed', 'Disputed'), ('accepted', 'Accepted'), ('replaced', 'Replaced')], default='pending', max_length=10)),
                ('objection', models.TextField(blank=True)),
                ('entered_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('answered_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('battle', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='campaign.battle')),
            ],
            options={
                'ordering': ['-entered_at'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('referee', 'Referee'), ('player', 'Player')], default='player', max_length=10)),
                ('faction', models.CharField(blank=True, max_length=100)),
                ('is_bot', models.BooleanField(default=False)),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('left_at', models.DateTimeField(blank=True, null=True)),
                ('looking_until', models.DateTimeField(blank=True, null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='campaign.campaign')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='MailSubscription',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seat', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='mail_subscription', to='campaign.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField(null=True)),
                ('revoked_at', models.DateTimeField(null=True)),
                ('role', models.CharField(choices=[('referee', 'Referee'), ('player', 'Player')], default='player', max_length=10)),
                ('faction', models.CharField(blank=True, max_length=100)),
                ('accepted_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='campaign.campaign')),
                ('combatant', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='campaign.combatant')),
                ('issued_by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('replaces', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.seat')),
            ],
            options={
                'ordering': ['-created_at', '-pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SignInLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField(null=True)),
                ('revoked_at', models.DateTimeField(null=True)),
                ('purpose', models.CharField(choices=[('sign-in', 'Sign In'), ('password-reset', 'Password Reset')], default='sign-in', max_length=20)),
                ('campaign', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='sign_in_links', to='campaign.campaign')),
                ('issued_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sign_in_links', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-created_at', '-pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Snapshot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('start', 'The campaign began'), ('orders', 'Orders were resolved'), ('battle', 'A battle was settled'), ('turn', 'The turn closed'), ('edit', 'The referee edited the world'), ('design', 'A faction changed its designs'), ('rewind', 'The referee rewound the campaign')], max_length=10)),
                ('turn', models.PositiveIntegerField()),
                ('takes_orders', models.BooleanField(default=False)),
                ('can_close', models.BooleanField(default=False)),
                ('reason', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('token', models.UUIDField(null=True)),
                ('undone', models.BooleanField(default=False)),
                ('world', models.BinaryField()),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='snapshots', to='campaign.campaign')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Rehearsal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('orders_digest', models.CharField(max_length=64)),
                ('world', models.BinaryField()),
                ('events', models.BinaryField()),
                ('run_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='rehearsal', to='campaign.campaign')),
                ('base', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.snapshot')),
            ],
        ),
        migrations.CreateModel(
            name='Dispatch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('faction', models.CharField(max_length=100)),
                ('turn', models.PositiveIntegerField()),
                ('events', models.BinaryField()),
                ('snapshot', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='dispatches', to='campaign.snapshot')),
            ],
        ),
        migrations.AddField(
            model_name='campaign',
            name='head',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.snapshot'),
        ),
        migrations.AddField(
            model_name='battle',
            name='opened_in',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='battles_opened', to='campaign.snapshot'),
        ),
        migrations.AddField(
            model_name='battle',
            name='settled_in',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='battles_settled', to='campaign.snapshot'),
        ),
        migrations.CreateModel(
            name='StoredForecast',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('faction', models.CharField(blank=True, max_length=100)),
                ('turn', models.PositiveIntegerField(null=True)),
                ('title', models.CharField(max_length=300)),
                ('question', models.JSONField(null=True)),
                ('matchup', models.BinaryField()),
                ('seed', models.PositiveIntegerField()),
                ('runs', models.PositiveIntegerField()),
                ('runs_done', models.PositiveIntegerField(default=0)),
                ('tally', models.BinaryField(null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='forecasts', to='campaign.campaign')),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.job')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='forecasts', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
        migrations.CreateModel(
            name='StoredReplay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField()),
                ('replay', models.BinaryField()),
                ('battle', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='replays', to='campaign.battle')),
            ],
        ),
        migrations.CreateModel(
            name='StoredView',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('faction', models.CharField(max_length=100)),
                ('view', models.BinaryField()),
                ('snapshot', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='views', to='campaign.snapshot')),
            ],
        ),
        migrations.CreateModel(
            name='TableTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField()),
                ('tally', models.BinaryField()),
                ('revision', models.PositiveIntegerField(default=1)),
                ('battle', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tallies', to='campaign.battle')),
            ],
        ),
        migrations.CreateModel(
            name='Timeline',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(default=1)),
                ('secret', models.CharField(default=campaign.models.campaigns.new_secret, max_length=200)),
                ('started_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='timelines', to='campaign.campaign')),
            ],
        ),
        migrations.AddField(
            model_name='snapshot',
            name='timeline',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='snapshots', to='campaign.timeline'),
        ),
        migrations.CreateModel(
            name='SavedOrder',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('turn', models.PositiveIntegerField()),
                ('faction', models.CharField(max_length=100)),
                ('position', models.PositiveIntegerField()),
                ('document', models.JSONField()),
                ('saved_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('timeline', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='orders', to='campaign.timeline')),
            ],
            options={
                'ordering': ['faction', 'position'],
            },
        ),
        migrations.CreateModel(
            name='ReadyMark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('faction', models.CharField(max_length=100)),
                ('timeline', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ready_marks', to='campaign.timeline')),
            ],
        ),
        migrations.AddField(
            model_name='job',
            name='timeline',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='campaign.timeline'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='timeline',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.timeline'),
        ),
        migrations.AddField(
            model_name='battle',
            name='timeline',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='battles', to='campaign.timeline'),
        ),
        migrations.CreateModel(
            name='TurnSeed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('seed', models.CharField(max_length=64)),
                ('committed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('revealed_at', models.DateTimeField(null=True)),
                ('replaced', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seeds', to='campaign.campaign')),
            ],
            options={
                'ordering': ['turn', 'id'],
            },
        ),
        migrations.CreateModel(
            name='UmpiredHunt',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('title', models.CharField(max_length=420)),
                ('state', models.BinaryField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('battle', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='umpired_hunt', to='campaign.battle')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='umpired_hunts', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
        migrations.CreateModel(
            name='HuntSeat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=200)),
                ('invitation', models.CharField(max_length=40, unique=True)),
                ('key_digest', models.CharField(blank=True, db_index=True, max_length=64)),
                ('hunt', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='campaign.umpiredhunt')),
            ],
            options={
                'ordering': ['side'],
            },
        ),
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(max_length=400)),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='webhook', to='campaign.campaign')),
            ],
        ),
        migrations.AddConstraint(
            model_name='combatant',
            constraint=models.UniqueConstraint(fields=('battle', 'faction'), name='one_side_each'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'playing')), fields=('battle',), name='one_game_at_once'),
        ),
        migrations.AddConstraint(
            model_name='command',
            constraint=models.UniqueConstraint(fields=('game', 'side'), name='one_command_a_side'),
        ),
        migrations.AddConstraint(
            model_name='housemission',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_mission_a_key'),
        ),
        migrations.AddConstraint(
            model_name='librarydesign',
            constraint=models.UniqueConstraint(fields=('owner', 'rules', 'kind', 'name'), name='one_design_a_name'),
        ),
        migrations.AddConstraint(
            model_name='miniaturelist',
            constraint=models.UniqueConstraint(fields=('campaign', 'faction'), name='one_miniature_list'),
        ),
        migrations.AddConstraint(
            model_name='resultreport',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'replaced'), _negated=True), fields=('battle',), name='one_standing_report'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(condition=models.Q(('left_at', None)), fields=('campaign', 'user'), name='one_seat_each'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(('role', 'referee'), models.Q(('faction', ''), _negated=True), _connector='OR'), name='players_have_a_faction'),
        ),
        migrations.AddConstraint(
            model_name='dispatch',
            constraint=models.UniqueConstraint(fields=('snapshot', 'faction'), name='one_dispatch_each'),
        ),
        migrations.AddConstraint(
            model_name='storedreplay',
            constraint=models.UniqueConstraint(fields=('battle', 'side'), name='one_replay_a_side'),
        ),
        migrations.AddConstraint(
            model_name='storedview',
            constraint=models.UniqueConstraint(fields=('snapshot', 'faction'), name='one_view_each'),
        ),
        migrations.AddConstraint(
            model_name='tabletally',
            constraint=models.UniqueConstraint(fields=('battle', 'side'), name='one_tally_a_side'),
        ),
        migrations.AddConstraint(
            model_name='timeline',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='timelines_are_numbered'),
        ),
        migrations.AddIndex(
            model_name='snapshot',
            index=models.Index(fields=['campaign', 'turn'], name='campaign_sn_campaig_b6808b_idx'),
        ),
        migrations.AddConstraint(
            model_name='snapshot',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='snapshots_form_one_chain'),
        ),
        migrations.AddConstraint(
            model_name='savedorder',
            constraint=models.UniqueConstraint(fields=('timeline', 'turn', 'faction', 'position'), name='orders_are_in_sequence'),
        ),
        migrations.AddConstraint(
            model_name='readymark',
            constraint=models.UniqueConstraint(fields=('timeline', 'turn', 'faction'), name='ready_once'),
        ),
        migrations.AddIndex(
            model_name='job',
            index=models.Index(fields=['status', 'overdue_at'], name='campaign_jo_status_789437_idx'),
        ),
        migrations.AddConstraint(
            model_name='job',
            constraint=models.UniqueConstraint(condition=models.Q(('status__in', ['waiting', 'running']), models.Q(('key', ''), _negated=True)), fields=('key',), name='one_job_a_key'),
        ),
        migrations.AddConstraint(
            model_name='battle',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'void'), _negated=True), fields=('campaign', 'key'), name='one_row_a_battle'),
        ),
        migrations.AddConstraint(
            model_name='turnseed',
            constraint=models.UniqueConstraint(condition=models.Q(('replaced', False)), fields=('campaign', 'turn'), name='one_seed_a_turn'),
        ),
        migrations.AddConstraint(
            model_name='huntseat',
            constraint=models.UniqueConstraint(fields=('hunt', 'side'), name='one_hunt_seat_a_side'),
        ),
    ]
